/** One driver for each chip that turns a photodiode's voltage into a number. */
package org.specklet.adc;
