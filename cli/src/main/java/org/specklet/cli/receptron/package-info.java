/** Commands that train and analyse Boolean functions. */
package org.specklet.cli.receptron;
