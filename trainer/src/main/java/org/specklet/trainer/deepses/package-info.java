/** Trains classifiers that keep one optical memory for each training pattern. */
package org.specklet.trainer.deepses;
