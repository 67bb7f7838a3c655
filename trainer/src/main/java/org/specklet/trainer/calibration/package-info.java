/** Measures a medium through the empty beam. */
package org.specklet.trainer.calibration;
