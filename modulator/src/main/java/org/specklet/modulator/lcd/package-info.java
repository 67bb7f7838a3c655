/** Liquid-crystal panels as on/off modulators. */
package org.specklet.modulator.lcd;
