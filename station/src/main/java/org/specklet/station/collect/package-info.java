/** The {@code collect} command: it checks what devices publish, stores it, and asks for what is missing. */
package org.specklet.station.collect;
