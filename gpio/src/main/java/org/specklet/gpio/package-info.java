/** What hangs on plain pins: the laser with its interlock, shutters and shift registers. */
package org.specklet.gpio;
