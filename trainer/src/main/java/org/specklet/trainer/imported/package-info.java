/** Turns a lab's own mode lists and weights into a model. */
package org.specklet.trainer.imported;
