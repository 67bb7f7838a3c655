/** What a device does with commands before they reach the bench: admitting them, resending, and joining a model's pieces. */
package org.specklet.mqtt.command;
