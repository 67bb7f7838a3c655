/** The whole product on a simulated bench, with a broker of its own. */
package org.specklet.station.demo;
