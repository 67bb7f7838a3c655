/** Decides whether the light can be trusted, and heals the model when it cannot. */
package org.specklet.app.drift;
