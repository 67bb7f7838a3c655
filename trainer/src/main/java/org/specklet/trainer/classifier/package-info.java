/** Trains the classifier for a few photodiodes: its masks and its readout. */
package org.specklet.trainer.classifier;
