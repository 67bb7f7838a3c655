/** Commands that run a model, live or on a recording. */
package org.specklet.cli.run;
