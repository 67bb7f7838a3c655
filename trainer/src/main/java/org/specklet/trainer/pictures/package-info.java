/** Recovers the pictures of objects through a calibrated medium, and makes and heals models from them. */
package org.specklet.trainer.pictures;
