/** What every module shares: errors, progress and threads. */
package org.specklet.core;
