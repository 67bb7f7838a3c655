/** Reads and checks a config file, and declares its keys. */
package org.specklet.app.config;
