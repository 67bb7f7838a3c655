/** Gets results and health to the broker, and takes commands from it. */
package org.specklet.app.publish;
