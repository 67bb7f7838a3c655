/** Models of mirror arrays and their controllers. */
package org.specklet.simulator.dmd;
