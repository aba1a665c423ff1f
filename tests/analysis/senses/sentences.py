"""Sentences written for these tests. Their senses are model-labelled."""

RIVER = """We sat on the bank of the river and watched the boats.
The fisherman cast his line from the muddy bank.
Willows grow along the bank where the stream bends.
After the storm the river burst its bank and flooded the meadow.
She swam across to the far bank against the current.
A heron stood on the bank, waiting for fish.
They dragged the canoe up the bank and out of the water.
The path follows the north bank of the Thames for six miles.
Otters had dug a den in the steep bank of the creek.
The children slid down the grassy bank into the pond.
Reeds covered the bank on both sides of the canal.
The army camped on the east bank of the Rhine.
Floodwater has worn away the bank below the mill.
He tied the ferry to a post on the opposite bank.
Crocodiles lay in the sun on the sandy bank.
The village stands on the left bank, just above the falls.
Cattle came down the bank to drink from the brook.
Our raft drifted slowly towards the bank and ran aground.
Wild flowers bloom on the bank beside the water every spring.
From the bank we could see salmon leaping upstream.""".splitlines()

MONEY = """She went to the bank to pay in a cheque.
The bank refused to give him a loan.
My savings are in an account at the local bank.
The central bank raised interest rates again.
Robbers stole two million dollars from the bank.
He works as a cashier in a bank in the city.
The bank charges a fee for every withdrawal.
We asked the bank for a mortgage on the house.
Shares in the bank fell after it reported heavy losses.
The bank sent me a new credit card last week.
Her salary is paid straight into the bank each month.
When the bank failed, its depositors lost their money.
The manager of the bank approved our overdraft.
You can change foreign currency at any bank.
The firm owes the bank half a million pounds.
Regulators fined the bank for hiding its debts.
I must get to the bank before it closes to draw some cash.
An investment bank advised them on the merger.
The bank froze his assets on Monday.
Customers queued outside the bank to take out their deposits.""".splitlines()

ONE_SENSE = """The patient was given oxygen in the ambulance.
Plants release oxygen during the day.
Water is made of hydrogen and oxygen.
The climbers ran out of oxygen near the summit.
Fire cannot burn without oxygen.
Red blood cells carry oxygen round the body.
There is little oxygen at the bottom of the lake.
Divers breathe a mixture of oxygen and helium.
The brain needs a steady supply of oxygen.
Iron rusts when it meets oxygen and moisture.
Fish take oxygen from the water through their gills.
The rocket burns liquid oxygen and kerosene.
About a fifth of the air is oxygen.
The nurse checked the level of oxygen in his blood.
Some bacteria can live where no oxygen reaches them.
Oxygen was discovered in the eighteenth century.
Muscles use more oxygen during exercise.
The astronauts had enough oxygen for three days.
Forests produce much of the oxygen that we breathe.
A lack of oxygen made the miners dizzy.""".splitlines()
