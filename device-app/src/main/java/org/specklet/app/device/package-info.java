/** The run loop: it turns inputs into results, and holds the device's state. */
package org.specklet.app.device;
