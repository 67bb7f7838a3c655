/** Finds detectors and thresholds that compute a Boolean function. */
package org.specklet.trainer.receptron;
