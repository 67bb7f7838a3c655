/** The durable log in which results wait for the broker. */
package org.specklet.mqtt.outbox;
