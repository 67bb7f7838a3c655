package org.specklet.core.bench;

/**
 * Watches each exposure for what a sound bench seldom gives: a lit pattern that reads dark, or a new pattern that
 * leaves the speckle as it was. Either can be honest, so the bench then tests itself.
 */
final class Plausibility {
    /** Independent speckles differ by about 0.5 of their sum, and two readings of one by about half their noise. */
    private static final float STILL = 0.03f;
    /** Fewer readings in a row than this are dark, clipped or alike by chance too often. */
    private static final int TELLING_READINGS = 4;

    private final int[] modes;
    private final float[] lastLight;
    private final byte[] lastFields;
    private boolean hasLast;
    private boolean responds;
    private boolean observed;
    private int stillReadings;
    private int darkReadings;
    private boolean stoodStill;
    private boolean wentDark;
    private boolean sawLight;

    Plausibility(BenchSpec spec) {
        this.modes = RepresentativeModes.among(spec.modes());
        this.lastLight = new float[modes.length];
        this.lastFields = new byte[spec.inputs()];
    }

    /** At start and after a fault, the bench must show anew that the light follows the pattern. */
    void distrust() {
        hasLast = false;
        responds = false;
    }

    void trust() {
        responds = true;
        stillReadings = 0;
    }

    /** Starts a cycle or a series of exposures. */
    void begin() {
        observed = false;
        stoodStill = false;
        wentDark = false;
        sawLight = false;
    }

    void observe(byte[] fields, Photometer photometer) {
        float change = 0;
        float before = 0;
        float now = 0;
        int clipped = 0;
        for (int i = 0; i < modes.length; i++) {
            float light = photometer.light(modes[i]);
            change += Math.abs(light - lastLight[i]);
            before += lastLight[i];
            now += light;
            clipped += photometer.clipped(modes[i]) ? 1 : 0;
            lastLight[i] = light;
        }
        if (clipped == modes.length && clipped >= TELLING_READINGS) {
            throw Tally.saturated("All");
        }
        if (photometer.isLit(now / modes.length, modes.length)) {
            sawLight = true;
            darkReadings = 0;
            if (hasLast && !isSameLight(fields)) {
                boolean changed = change > STILL * (before + now);
                stillReadings = changed ? 0 : stillReadings + modes.length;
                stoodStill |= stillReadings >= TELLING_READINGS;
                responds |= changed;
            }
        } else if (!isAllOff(fields)) {
            darkReadings = Math.min(TELLING_READINGS, darkReadings + modes.length);
            wentDark |= darkReadings == TELLING_READINGS;
        }
        System.arraycopy(fields, 0, lastFields, 0, fields.length);
        hasLast = true;
        observed = true;
    }

    boolean stoodStill() {
        return stoodStill;
    }

    boolean wentDark() {
        return wentDark;
    }

    boolean sawLight() {
        return sawLight;
    }

    boolean isUnproven() {
        return observed && !responds;
    }

    /** φ and -φ are the same light. */
    private boolean isSameLight(byte[] fields) {
        boolean same = true;
        boolean opposite = true;
        for (int i = 0; i < fields.length && (same || opposite); i++) {
            same &= fields[i] == lastFields[i];
            opposite &= fields[i] == -lastFields[i];
        }
        return same || opposite;
    }

    private static boolean isAllOff(byte[] fields) {
        for (byte field : fields) {
            if (field != 0) {
                return false;
            }
        }
        return true;
    }
}
