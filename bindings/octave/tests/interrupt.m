% Trains for ever. run sends it Ctrl-C.
net = newff([0 1], [20 1], {'tansig', 'purelin'}, 'traingd');
net.trainParam.epochs = Inf;
net.trainParam.min_grad = 0;
net.trainParam.show = 1e9;
unwind_protect
  train(net, rand(1, 5000), rand(1, 5000));
unwind_protect_cleanup
  disp('cleaned up');
end_unwind_protect
