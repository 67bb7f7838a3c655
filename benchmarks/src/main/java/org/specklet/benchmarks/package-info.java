/** Measures speed and memory, as ratios to a peer within one run. */
package org.specklet.benchmarks;
