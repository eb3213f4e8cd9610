% The network as a value, and what it does with mistakes.

%!shared net
%! net = newff([0 1 2; 5 3 4], [1 2 4], 3);

%!test # fields ignore case, and a copy is its own
%! other = net;
%! other.iw{1}(end, :) = [7 8];
%! other.TRAINPARAM.Epochs = 5;
%! assert({other.IW{1, 1}(3, :), other.trainParam.epochs, net.trainParam.epochs}, {[7 8], 5, 1000});
%! assert({net.output.size, net([1; 4])(1)}, {1, sim(net, [1; 4])});
%! if compare_versions(version(), '10', '<')
%!   assert(size(vertcat(net.b{:})), [4 1]);
%! else
%!   fail('vertcat(net.b{:})', 'copy the cell array first');
%! end

%!test # a function brings its own parameters, and those of others are accepted
%! other = net;
%! other.trainParam.lr = 0.3;
%! other.trainParam.mem_reduc = 2;
%! other.layerWeights{1, 1}.initFcn = 'rands';
%! other.userdata.anything(2).at_all = 1;
%! other.trainFcn = 'traingdx';
%! assert({other.trainParam.lr, isfield(other.trainParam, 'mu')}, {0.01, false});

%!test # sizes and processing follow their fields
%! other = net;
%! other.layers{1}.size = 5;
%! other.inputs{1}.processFcns = {};
%! other.outputs{2}.processFcns = {};
%! X = [0.3; 4];
%! assert(size(other.LW{2, 1}), [1 5]);
%! assert(other(X), other.LW{2, 1} * tansig(other.IW{1} * X + other.b{1}) + other.b{2}, 1e-12);

%!test # a network wired by hand
%! own = network(1, 2, [1; 0], [1; 0], [0 0; 1 0], [0 1]);
%! own.layers{1}.size = 4;
%! own.layers{1}.transferFcn = 'logsig';
%! own.layers{1}.initFcn = 'initnw';
%! own.trainFcn = 'trainlm';
%! own = train(configure(own, 1:5, (1:5) .^ 2), 1:5, (1:5) .^ 2);
%! assert({own(1:5), own.b{2}}, {(1:5) .^ 2, []}, 0.1);

%!test # initnw spreads the active regions over the inputs' range
%! wide = newff([10 30], [5 1], {'tansig', 'purelin'});
%! assert(sort(-wide.b{1} ./ wide.IW{1})', 10:5:30, 1e-9);

%!test # save and load
%! file = [tempname() '.mat'];
%! unwind_protect
%!   for format = {'-text', '-binary', '-v6', '-v7'}
%!     for each = {net, newp([0 1; 0 1], 1), patternnet(2)}
%!       saved = each{1};
%!       save(format{1}, file, 'saved');
%!       both = {saved, load(file).saved};
%!       for k = 1:2
%!         rng(1);
%!         both{k}.trainParam.epochs = 3;
%!         both{k} = sim(train(both{k}, [0 1 2; 5 3 4], [1 0 1]), [1; 2]);
%!       end
%!       assert(both{1}, both{2});
%!     end
%!   end
%! unwind_protect_cleanup
%!   delete(file);
%! end_unwind_protect

%!assert(regexp(evalc('net'), 'layers\{1\}: 3 tansig.*trainFcn: ''trainlm'''))
%!error <no field 'epoks'; did you mean 'epochs'> net.trainParam.epoks = 1;
%!error <did you mean 'transferFcn'> net.layers{1}.transferFunc
%!error <net.IW\{1,1\} must be 3x2, not 2x2> net.IW{1} = eye(2);
%!error <has no such entry> net.layers{3}.size = 1;
%!error <at most 100000 neurons> net.layers{1}.size = 1e9;
%!error <the input has 3 rows, but the network takes 2> net([1; 2; 3])
%!error <2 input columns but 3 target columns> train(net, eye(2), 1:3)
%!error <real numbers> net([1i; 2])
%!error <inputs must be finite> train(net, [Inf Inf Inf; 1 2 3], 1:3)
%!error <epochs must be one number> net.trainParam.epochs = 'many'; train(net, eye(2), 1:2)
%!warning <no size yet> assert(sim(fitnet(), 1), zeros(0, 1));
%!error <expected a network> sim(1, 1)
%!error <lacks the trainFcn 'trainbfgc'> net.trainFcn = 'trainbfgc';
%!error <lacks the toolbox's 'gensim'> gensim(1)
%!error <lacks the toolbox's 'vinyl_dataset'> vinyl_dataset
%!error <lacks genFunction for a network with no input> genFunction(newhop([1; -1]))
%!error <lacks learning by the learnFcn learnhd> adapt(newff([0 1], [2 1], {}, '', 'learnhd'), 1, 1)
%!error <a loop of layers needs a delay> other = net; other.layerConnect(1, 2) = 1; other([1; 2])
%!error <must be> __shallownet__('train_chain', struct('loss', @sin))

%!error <met a fault> # no .m file gives a layer this many units, so Rust panics
%! __shallownet__('adapt_competition', struct('neurons', [1; 0], 'unit_classes', Inf));

%!test # every function has help, and none is also listed as lacking
%! folder = fileparts(which('newff'));
%! names = strrep({dir(fullfile(folder, '*.m')).name}, '.m', '');
%! assert(numel(names) > 100 && all(cellfun(@(name) numel(get_help_text(name)) > 20, names)));
%! assert(intersect(names, strsplit(fileread(fullfile(folder, 'lacking.txt')))), cell(1, 0));

%!test # the help topics list functions that exist
%! for topic = {'nndatasets', 'nntrain', 'nndivide', 'nnperformance', 'nnprocess', 'nntransfer', 'nnplot'}
%!   names = ostrsplit(strjoin(regexp(get_help_text(topic{1}), '^   [a-z].*?$', 'match', 'lineanchors')), " \n", true);
%!   assert(numel(names) > 4 && all(cellfun(@exist, names) == 2), topic{1});
%! end
