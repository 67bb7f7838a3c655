/** Commands for a workstation or a server, which a device's package leaves out. */
package org.specklet.station;
