/** The status page and the metrics of a running device. */
package org.specklet.app.page;
