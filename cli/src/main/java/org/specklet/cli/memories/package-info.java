/** Commands that train, import and read optical memories. */
package org.specklet.cli.memories;
