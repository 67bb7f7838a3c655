/** A trained model, and the classifier that runs it. */
package org.specklet.core.model;
