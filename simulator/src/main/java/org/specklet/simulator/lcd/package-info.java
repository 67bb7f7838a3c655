/** A model of a liquid-crystal panel and its controller. */
package org.specklet.simulator.lcd;
