/** Ridge regression on speckle, the baseline of the storage paper. */
package org.specklet.trainer.ridge;
