/** A laser, a modulator and a detector, and the checks that decide whether their readings can be trusted. */
package org.specklet.core.bench;
