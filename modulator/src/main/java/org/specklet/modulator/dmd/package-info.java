/** Turns patterns into mirror frames, and uploads and triggers them. */
package org.specklet.modulator.dmd;
