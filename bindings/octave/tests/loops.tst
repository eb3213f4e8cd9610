% Calls that scripts repeat, for which the package keeps what it has worked out.

%!test # a sample at a time follows the Widrow-Hoff rule, through changes of rate, weights and size of step
%! rng(1);
%! [P, T] = deal(rands(2, 12), rands(1, 12));
%! net = newlin([-1 1; -1 1], 1, 0, 0.1);
%! [W, b, rate] = deal([0 0], 0, 0.1);
%! for k = {1, 2, 3, 4, 5, 6, 7:8, 9:10, 11, 12}
%!   if k{1}(1) == 3
%!     net.inputWeights{1}.learnParam.lr = net.biases{1}.learnParam.lr = rate = 0.3;
%!   elseif k{1}(1) == 5
%!     net.IW{1} = W = [1 2];
%!   end
%!   e = T(k{1}) - W * P(:, k{1}) - b;
%!   [W, b] = deal(W + rate * e * P(:, k{1})', b + rate * sum(e));
%!   [net, ~, E] = adapt(net, P(:, k{1}), T(k{1}));
%!   assert({net.IW{1}, net.b{1}, E}, {W, b, e}, 1e-14);
%! end

%!test # an unknown target or input teaches nothing, and does not spoil the next call
%! net = adapt(newlin([0 1], 1, 0, 0.5), 1, 1);
%! [net, y] = adapt(adapt(net, 1, NaN), NaN, 1);
%! assert({getwb(net), y}, {[0.5; 0.5], NaN});
%! assert(getwb(adapt(net, 1, 3)), [1.5; 1.5]);

%!test # step by step with the delay states passed on is the whole sequence at once
%! rng(2);
%! [P, T] = deal(con2seq(rands(1, 6)), con2seq(5 + rands(1, 6)));
%! for each = {newlin([-1 1], 1, 0:2, 0.1), newfftd(P, T, 0:2, 3, {}, 'trainlm', 'learngd')}
%!   [net, Pf] = deal(each{1}, {});
%!   [whole, Y] = adapt(net, P, T);
%!   for k = 1:6
%!     [net, y, ~, Pf] = adapt(net, P(k), T(k), Pf);
%!     assert(y, Y(k), 1e-12);
%!   end
%!   assert(getwb(net), getwb(whole), 1e-12);
%! end

%!test # edited scaling takes effect at once
%! net = configure(fitnet([]), [0 10], [0 100]);
%! [net.IW{1}, net.b{1}] = deal(1, 0);
%! assert(net(5), 50, 1e-12);
%! net.inputs{1}.processSettings{end}.xmax = 20;
%! assert(net(5), 25, 1e-12);
%! net.outputs{1}.processFcns = {};
%! assert(net(5), -0.5, 1e-12);

%!test # a network that has adapted survives save and load
%! net = adapt(newlin([0 1], 1, 0, 0.5), 1, 1);
%! file = tempname();
%! unwind_protect
%!   for format = {'-text', '-v7'}
%!     save(format{1}, file, 'net');
%!     assert(getwb(adapt(load(file).net, 1, 3)), [1.5; 1.5]);
%!   end
%! unwind_protect_cleanup
%!   delete(file);
%! end_unwind_protect
