/** Opens everything that a running device needs, and stops it in order. */
package org.specklet.app.session;
