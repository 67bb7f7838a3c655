/** The containers of our own stored formats, and writing a file whole or not at all. */
package org.specklet.core.store;
