/** The connection to a broker, and the only package that knows Paho. */
package org.specklet.mqtt;
