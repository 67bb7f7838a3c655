/** The pins and buses of a real Raspberry Pi, and the only package that knows Pi4J. */
package org.specklet.gpio.pi;
