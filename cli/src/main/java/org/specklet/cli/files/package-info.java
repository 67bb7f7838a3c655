/** Commands that inspect, convert and generate files. */
package org.specklet.cli.files;
