/** Every training method. They see a bench, a medium or a recording only as optics. */
package org.specklet.trainer;
