/** Scores a model on rows that it was not trained on, and sets its reject bounds. */
package org.specklet.trainer.validation;
