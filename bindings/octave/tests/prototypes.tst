% Radial basis networks, competitive layers, maps and LVQ.

%!shared P, classes
%! rng(1);
%! classes = repelem(1:3, 20);
%! P = [0 4 0; 0 0 4](:, classes) + 0.4 * randn(2, 60);

%!test # newrbe passes through its samples, and a neuron gives a half at the spread
%! net = newrbe(1:5, [2 7 1 8 2], 1.5);
%! assert({net(1:5), radbas(1.5 * net.b{1}(1))}, {[2 7 1 8 2], 0.5}, 1e-9);
%! assert(net(2.5), net.LW{2, 1} * radbas(abs(net.IW{1} - 2.5) .* net.b{1}) + net.b{2}, 1e-12);

%!test # newrb adds the best neuron each time, and stops at its goal
%! [X, T] = deal(-1:0.1:1, cos(-4:0.4:4));
%! printed = evalc('[net, tr] = newrb(X, T, 1e-3, 0.4);');
%! assert(printed, sprintf('NEWRB, neurons = 0, MSE = %g\n', var(T, 1)));
%! assert(tr.perf(end) <= 1e-3 && tr.perf(end - 1) > 1e-3);
%! assert(mse(T - net(X)), tr.perf(end), -1e-6);
%! with = @(centres) [0.5 .^ (((X - centres) / 0.4) .^ 2); ones(size(X))];
%! errors = arrayfun(@(x) mse(T - T * pinv(with([net.IW{1}(1); x])) * with([net.IW{1}(1); x])), X);
%! assert(tr.perf(3), min(errors), -1e-9);

%!assert(sim(newgrnn([0 1], [3 9], 1), [0 0.5]), [5 6], 1e-12)
%!assert(vec2ind(sim(newpnn(P, ind2vec(classes)), [0 4 0; 0 0 4])), 1:3)

%!test # a competitive layer and both kinds of map give each cluster a neuron
%! for net = {newc(minmax(P), 3), newsom(minmax(P), 3, 'gridtop', 'dist', 0.9, 300, 0.05, 0), selforgmap(3)}
%!   net{1}.trainParam.epochs = 150;
%!   W = train(net{1}, P).IW{1};
%!   assert(min(dist(W, [0 4 0; 0 0 4])) < 0.4);
%! end

%!test # a map that is given only ranges still spreads over the plane
%! corners = [0 2 0 2; 0 0 1 1];
%! assert(numel(unique(vec2ind(sim(train(newsom([0 2; 0 1], [2 3]), corners), corners)))), 4);

%!test # a map of a line puts its neurons in order
%! for net = {newsom([0 1], 8, [], [], 0.9), selforgmap(8)}
%!   steps = diff(train(net{1}, 0:0.01:1).IW{1});
%!   assert(abs(sum(sign(steps))), 7);
%! end

%!test # adapt moves a competitive layer as learnk and learncon do
%! net = newc(minmax(P), 3, 0.3, 0.1);
%! [after, A] = adapt(net, P(:, 1));
%! change = @(rule, W, lr) rule(W, P(:, 1), [], [], A, [], [], [], [], [], struct('lr', lr));
%! assert({A, net.b{1}}, {net(P(:, 1)), 3 * exp([1; 1; 1])}, 1e-12);
%! assert({after.IW{1} - net.IW{1}, after.b{1} - net.b{1}}, {change(@learnk, net.IW{1}, 0.3), change(@learncon, net.b{1}, 0.1)}, 1e-12);

%!test # LVQ shares its neurons among the classes, and learns them
%! assert(vec2ind(newlvq([0 1], 5, [0.6 0.4]).LW{2, 1}), [1 1 1 2 2]);
%! [net, tr] = train(lvqnet(6, 0.1), P, ind2vec(classes));
%! assert({vec2ind(net(P)), tr.stop}, {classes, 'Performance goal met.'});
%! net.IW{1}(:) = 1;
%! net.inputWeights{1}.learnFcn = 'learnlv2';
%! net.trainParam.epochs = 3;
%! [after, tr] = train(net, P, ind2vec(classes));
%! assert(tr.perf([1 end]), [mse(ind2vec(classes) - net(P)), mse(ind2vec(classes) - after(P))], 1e-12);

%!assert(hextop(2, 3), [0 1 0.5 1.5 0 1; [0 0 1 1 2 2] * sqrt(3) / 2], 1e-15)
%!assert([linkdist(gridtop(2, 3))(1, :); boxdist(gridtop(2, 3))(1, :)], [0 1 1 2 2 3; 0 1 1 1 2 2])
%!assert([mandist([0 0], [3; 4]), negdist([0 0], [3; 4]), normprod([1 2], [1; 3]), netprod({2, 3})], [7 -5 1.75 6])
%!assert(cellfun(@(rule) rule(2, 3, [], [], 0.5, [], [], [], -1, [], struct('lr', 1)), {@learnis, @learnos, @learnlv1}), [0.5 -4.5 -0.5])
