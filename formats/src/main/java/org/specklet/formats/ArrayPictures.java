package org.specklet.formats;

import org.specklet.core.pattern.Picture;

/** The grey or colour pictures of an array. */
final class ArrayPictures implements Pictures {
    private final Stack stack;
    private final double white;

    ArrayPictures(ArrayFile file, int labels) {
        NumberArray stored = file.chooseNumbers(
                "the inputs",
                variable -> isGrey(file, variable) || ArraySamples.holdsPatterns(file, variable, size -> true));
        stack = Stack.best(Stack.greyWays(stored, file.isMatlab()), labels);
        white = stack.shades(stack.count()).white(stored.source());
        Remarks.say(
                stored.source(), describe(stack.count(), stack.width(), stack.height(), white, stack.orientation()));
    }

    static boolean recognises(ArrayFile file) {
        return file.numeric().anyMatch(variable -> isGrey(file, variable));
    }

    static String describe(int count, int width, int height, double white, String orientation) {
        return "read as " + Remarks.count(count, "picture") + " " + width + " wide and " + height + " high, with "
                + Numbers.show(white) + " for white: " + orientation + ".";
    }

    private static boolean isGrey(ArrayFile file, Variable.Numeric variable) {
        return !variable.complex()
                && !ArrayShapes.isVector(variable.shape())
                && ArrayShapes.size(variable.shape()) > 0
                && !Stack.greyWays(file.load(variable), file.isMatlab()).isEmpty();
    }

    @Override
    public int count() {
        return stack.count();
    }

    @Override
    public Picture picture(int index) {
        float[] pixels = new float[stack.width() * stack.height()];
        for (int pixel = 0; pixel < pixels.length; pixel++) {
            int at = pixel * stack.colours();
            double value = stack.colours() == 1
                    ? stack.value(index, at)
                    : Shades.luma(stack.value(index, at), stack.value(index, at + 1), stack.value(index, at + 2));
            pixels[pixel] = Shades.brightness(value, white);
        }
        return new Picture(stack.width(), stack.height(), pixels);
    }

    @Override
    public void close() {}
}
