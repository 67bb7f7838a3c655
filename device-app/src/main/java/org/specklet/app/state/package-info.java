/** The folder in which a device keeps what it has learnt and not yet delivered. */
package org.specklet.app.state;
