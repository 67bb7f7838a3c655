/** A calibrated scattering medium, which predicts the light that any pattern gives. */
package org.specklet.core.medium;
