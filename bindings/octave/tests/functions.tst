% The small functions, on figures that can be checked by eye.

%!assert([hardlim([-1 0 2]); hardlims([-1 0 2]); poslin([-1 0 2]); satlin([-1 0.5 2]); satlins([-3 0.5 2])], ...
%!       [0 1 1; -1 1 1; 0 0 2; 0 0.5 1; -1 0.5 1])
%!assert([logsig(log(3)), tansig(log(3)), radbas(2), purelin([1 2], 3)], [0.75 0.8 exp(-4) 4 5], 1e-15)
%!assert([softmax([0; log(3)] + 900), compet([1 5; 2 5])], [0.25 0 1; 0.75 1 0], 1e-12)

%!test # each transfer function is what a layer computes, and its slope is its derivative
%! N = [-2.5 -0.4 0.3 1.7; 0.2 3 -1.5 0.6];
%! net = setwb(newlin(minmax(N), 2), [0 0 1 0 0 1]);
%! for name = {'purelin', 'tansig', 'logsig', 'poslin', 'satlin', 'satlins', 'radbas', 'hardlim', 'hardlims', 'softmax', ...
%!             'compet', 'tribas', 'elliotsig', 'netinv', 'radbasn'}
%!   net.layers{1}.transferFcn = name{1};
%!   assert(net(N), feval(name{1}, N), 1e-14);
%! end
%! for f = {@purelin, @tansig, @logsig, @poslin, @satlin, @satlins, @radbas, @tribas, @elliotsig, @netinv}
%!   assert(f{1}('dn', N), (f{1}(N + 1e-6) - f{1}(N - 1e-6)) / 2e-6, 1e-7);
%! end

%!test # each processing function can be undone
%! X = [1 2 4 9; 3 3 3 3; -1 NaN 0 2];
%! for f = {@mapminmax, @mapstd, @removeconstantrows, @fixunknowns}
%!   [Y, PS] = f{1}(X);
%!   assert({f{1}('apply', X, PS), f{1}('reverse', Y, PS)}, {Y, X}, 1e-12);
%! end
%! assert(fixunknowns(X)(3:4, :), [-1 1/3 0 2; 1 0 1 1], 1e-15);
%! assert(mapminmax(X(1:2, :), struct('ymin', 0, 'ymax', 8)), [0 1 3 8; 3 3 3 3], 1e-12);
%! assert(abs(processpca([-1 0 1; -1 0 1], 0.01)), sqrt([2 0 2]), 1e-12);

%!test # the older scaling functions
%! [pn, minp, maxp, tn, mint, maxt] = premnmx([1 2 5], [0 10 20]);
%! assert({pn, tn, tramnmx(7, minp, maxp), postmnmx(0.5, mint, maxt)}, {[-1 -0.5 1], [-1 0 1], 2, 15});
%! [pn, meanp, stdp] = prestd([1 3 5]);
%! assert({pn, trastd(9, meanp, stdp), poststd(2, meanp, stdp)}, {[-1 0 1], 3, 7});

%!assert([mse([1 -3 NaN]), sse({1, -3}), mae([1 -3]), sumsqr([1 2; 3 4]), mse([1 2], [2 5])], [5 10 2 30 5])
%!assert(crossentropy(patternnet(), [1 0; 0 1], [0.5 0.75; 0.5 0.25]), log(8) / 4, 1e-15)
%!assert(msereg([1 -3], setwb(newlin([0 1], 1), [2 4])), 0.9 * 5 + 0.1 * 10, 1e-12)
%!assert(errsurf([1 2], [1 1], [0 1 2], [0 1], 'purelin'), [2 1 10; 0 5 20])
%!assert({full(ind2vec([2 1], 3)), vec2ind([0.1 0.7; 0.9 0.3])}, {[0 1; 1 0; 0 0], [2 1]})
%!assert({con2seq([1 2; 3 4]), seq2con({1, 2}), combvec([1 2], [3 4])}, {{[1; 3], [2; 4]}, {[1 2]}, [1 2 1 2; 3 3 4 4]})
%!assert(nthargout(1:3, @divideblock, 10, 0.6, 0.2, 0.2), {1:6, 7:8, 9:10})
%!assert(nthargout(1:3, @divideint, 8, 2, 1, 1), {[1 4 5 8], [2 6], [3 7]})
%!assert(nthargout(1:3, @divideind, [5 6 7], 1, 3, 2), {5, 7, 6})
%!assert(nthargout(1:2, @learnwh, [1 2; 3 4], [1 -1], 0.5), {[-0.5 -0.5], 0})
%!assert(learngdm([], [], [], [], [], [], [], 10, [], [], struct('lr', 0.5, 'mc', 0.8), struct('dw', 1)), 1.8, 1e-12)
%!assert(nthargout(1:2, @roc, [1 0 1 0], [0.9 0.6 0.6 0.1]), {[0 0.5 1 1], [0 0 0.5 1]})

%!test
%! [c, cm, ind] = confusion([1 1 0 0; 0 0 1 1], [0.9 0.2 0.3 0.4; 0.1 0.8 0.7 0.6]);
%! assert({c, cm, ind{1, 2}}, {0.25, [1 1; 0 2], 2});

%!test
%! [T, Y] = deal([1 2 4 7], [2 1 5 6]);
%! assert([nthargout(1:3, @regression, T, Y){:}], [corr(T', Y'), polyfit(T, Y, 1)], 1e-12);
%! assert([nthargout(1:3, @postreg, Y, T, 'hide'){:}], [polyfit(T, Y, 1), corr(T', Y')], 1e-12);
