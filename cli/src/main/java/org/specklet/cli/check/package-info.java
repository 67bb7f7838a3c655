/** The bring-up checks of a bench. */
package org.specklet.cli.check;
