/** The pins that act on results: gates that sort objects on a belt, and the ready pin. */
package org.specklet.app.gate;
