/** Raw readings on disk, which training and replay read back. */
package org.specklet.core.recording;
