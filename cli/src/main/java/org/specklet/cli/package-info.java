/** The program's entry point, and its list of commands. */
package org.specklet.cli;
