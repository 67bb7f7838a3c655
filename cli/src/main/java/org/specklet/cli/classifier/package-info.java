/** Commands that train and evaluate a classifier. */
package org.specklet.cli.classifier;
