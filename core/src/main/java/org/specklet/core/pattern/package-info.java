/** Input patterns, and labelled sets of them. */
package org.specklet.core.pattern;
