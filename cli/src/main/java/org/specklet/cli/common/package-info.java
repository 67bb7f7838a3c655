/** Options and plumbing that several commands share. */
package org.specklet.cli.common;
