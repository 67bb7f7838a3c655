/** Writes the HTML report beside a model. */
package org.specklet.cli.report;
