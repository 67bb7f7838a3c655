/** A camera as a detector, fed by a capture program. */
package org.specklet.camera;
