/** The {@code send} command, which gives devices a command and waits for their replies. */
package org.specklet.station.send;
