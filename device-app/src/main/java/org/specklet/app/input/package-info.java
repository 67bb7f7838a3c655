/** Where inputs come from, and whether an object stands in the beam. */
package org.specklet.app.input;
