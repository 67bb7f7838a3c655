/** A model of a camera that looks at speckle. */
package org.specklet.simulator.camera;
