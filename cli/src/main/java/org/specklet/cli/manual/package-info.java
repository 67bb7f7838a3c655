/** Generates the man page and the shell completion. */
package org.specklet.cli.manual;
