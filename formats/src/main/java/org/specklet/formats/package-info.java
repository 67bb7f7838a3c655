/** Reads and writes other people's files: tables, arrays and pictures. */
package org.specklet.formats;
